<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.jopt.ir.workbench.OpenFolder"/>
  </extension>
  <!-- The console's preferences expect this parent from the debugger's UI, which is left out. -->
  <extension point="org.eclipse.ui.preferencePages">
    <page id="org.eclipse.debug.ui.ConsolePreferencePage" name="Console" class="org.eclipse.ui.internal.dialogs.EmptyPreferencePage"/>
  </extension>
</plugin>
