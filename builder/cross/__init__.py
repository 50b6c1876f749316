"""Builds the core for other platforms on Linux, and runs it there: under Wine, qemu and Pyodide."""
