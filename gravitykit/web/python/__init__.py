"""Python in a browser: where Pyodide comes from, what is packed for it, and starting it."""
