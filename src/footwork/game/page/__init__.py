"""The browser's front. `runtime` runs in the page, `front` is its JavaScript, and `export` writes it."""
