"""The whole course as a static web site, with Python running in the browser."""
