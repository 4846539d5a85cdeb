<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<fragment>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.jopt.ir.ui.inside.Runner"/>
  </extension>
</fragment>
