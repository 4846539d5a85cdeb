# The build, and the C compiler that links native tests.
command -v javac >/dev/null || debian openjdk-17-jdk-headless
command -v mvn >/dev/null || debian maven
command -v cc >/dev/null || debian gcc libc6-dev
