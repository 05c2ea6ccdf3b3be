#!/bin/sh
# Stands in for the tool when harness.sh is given kartwit.exe.
exec wine "$KARTWIT_EXE" "$@"
