#!/bin/sh
# Lets other devices on this network join, and opens the browser.
exec "$(dirname "$0")/uttt" --addr :8080 --open "$@"
