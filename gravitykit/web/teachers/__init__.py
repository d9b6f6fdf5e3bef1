"""The site's page for teachers: `grading` in a browser. docs/grading.md is its manual.

Building the site
    build               the page's files, and which answers go with them
In the office: a worker that holds the class, and runs nobody's code
    office, classes     what the page can ask for; what is kept of each class
    work, hacks         grading it, or its progress grid; shipped and own hacks, and handouts
    dropped             what each dropped file is, and which hack a download is for
    views               rows as the page shows them
In the sandbox: a fresh worker for each submission
    sandboxed           the examiner's caller
"""
