<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.jopt.ir.workbench.OpenFolder"/>
    <startup class="org.jopt.ir.workbench.Relaunch"/>
    <startup class="org.jopt.ir.workbench.Help"/>
  </extension>
  <extension point="org.eclipse.ui.helpSupport">
    <config class="org.jopt.ir.workbench.Help"/>
  </extension>
  <!-- The Platform offers these, but the bundles that carry them out are left out. -->
  <extension point="org.eclipse.ui.activities">
    <activity id="org.jopt.ir.workbench.absent" name="Absent features"><enabledWhen><not><and/></not></enabledWhen></activity>
    <activityPatternBinding activityId="org.jopt.ir.workbench.absent" pattern=".*/org\.eclipse\.ui\.cheatsheets\..*"/>
    <activityPatternBinding activityId="org.jopt.ir.workbench.absent" pattern=".*/org\.eclipse\.ui\.internal\.introview"/>
  </extension>
  <!-- The console's preferences expect this parent from the debugger's UI, which is left out. -->
  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.eclipse.debug.ui.ConsolePreferencePage" name="Console" class="org.eclipse.ui.internal.dialogs.EmptyPreferencePage"/>
  </extension>
</plugin>
