# A display, GTK and a font for the workbench that the Eclipse plug-in is tested in.
# GTK only recommends the loader that its own icons need.
debian xvfb libgtk-3-0 librsvg2-common fonts-dejavu-core
