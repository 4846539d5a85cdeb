<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.jopt.ir.feature" label="jopt" version="${version}" provider-name="jopt">
  <description>An IDE for compiler IR: liveness, register state, optimizations as quick fixes, and x86-64.</description>
  <license url="https://www.eclipse.org/legal/epl-2.0/">jopt is under the Eclipse Public License 2.0.</license>
  <plugin id="org.jopt.ir.ui" version="${version}" unpack="false"/>
</feature>
