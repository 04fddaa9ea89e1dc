@echo off
rem Lets other devices on this network join, and opens the browser.
if not exist "%~dp0uttt.exe" (
  echo Unpack the download first: right-click it, and choose Extract All.
  pause
  exit /b 1
)
"%~dp0uttt.exe" --addr :8080 --open %* || pause
