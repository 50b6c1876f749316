"""The browser's front. `runtime` and `packing` run in the page, `front` is its JavaScript, and `export` writes it."""
