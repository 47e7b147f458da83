@echo off
rem Starts the memtrace command with the Java of JAVA_HOME or PATH, and the options in MEMTRACE_OPTS.
setlocal DisableDelayedExpansion

set "mt_java="
if defined JAVA_HOME set "mt_java=%JAVA_HOME:"=%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "mt_java=%%~$PATH:j"
if not exist "%mt_java%" goto missing

rem The answer is like: openjdk full version "17.0.15+6"
set "mt_major="
for /f "tokens=4 delims=.+- " %%v in ('call "%mt_java%" -fullversion 2^>^&1') do set "mt_major=%%v"
if defined mt_major set "mt_major=%mt_major:"=%"
for %%v in (1 9 10 11 12 13 14 15 16) do if "%mt_major%"=="%%v" goto old

"%mt_java%" %MEMTRACE_OPTS% -jar "%~dp0..\lib\memtrace.jar" %*
exit /b %ERRORLEVEL%

:missing
>&2 echo memtrace: there is no java.exe in JAVA_HOME or, if that is not set, on the PATH. Set JAVA_HOME to Java 17 or later
exit /b 127

:old
>&2 echo memtrace: "%mt_java%" is too old. Set JAVA_HOME to Java 17 or later
exit /b 126
