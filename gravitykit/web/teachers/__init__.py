"""The site's page for teachers: `grading` in a browser. docs/teachers-page.md is its manual.

Building the site
    build, passphrases  the page's files; which passphrases will do, and locking the answers
In the office: a worker that holds the class, and runs nobody's code
    office              what the page can ask for
    cabinet, classes    all that is kept for a teacher; what is kept of each class
    work, hacks         grading it, or its progress grid; shipped and own hacks, and handouts
    dropped, filing     what each dropped file is; which class it belongs to
    drop                moving them there
    earlier             the classes that version 1 kept
    views               rows as the page shows them
    records, groups     what each class came to; which are one group, and who is who in it
    term, terms         a group's table and spreadsheet; what the page asks about those
    class_files         the class files that it has seen, and writing one
In the sandbox: a fresh worker for each submission
    sandboxed           the examiner's caller

And in assets/
    teachers, tasks, grading          the page's jobs; one at a time; through the sandbox
    desk, results, marking            the open class; its table; its written answers
    term, class-file                  the term at a glance; the tick boxes
    dropping, filing                  taking files; asking where they belong
    door, leaving, answers            unlocking; locking again; the site's solved hacks
    sealing, database, lockers        encryption; where it is stored; whose it is
    mirror, notes, unlocked           the office's folder; typing on its way; version 1's store
    arcade, arcade-games, arcade-wall the dropped games; finding them; the folder that shows them
"""
