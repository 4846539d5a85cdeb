# A display, GTK and a font for the workbench that the Eclipse plug-in is tested in.
debian xvfb libgtk-3-0 fonts-dejavu-core
