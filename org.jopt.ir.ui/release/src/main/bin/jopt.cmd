@echo off
rem Runs jopt from its unpacked archive.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%JAVA%" goto missing) else (where /q java || goto missing)
"%JAVA%" -XX:+UseSerialGC %JOPT_JAVA_OPTIONS% -jar "%~dp0..\lib\jopt.jar" %*
exit /b %ERRORLEVEL%

:missing
echo jopt: error: Java 17 or later is needed; install it, or set JAVA_HOME 1>&2
exit /b 1
