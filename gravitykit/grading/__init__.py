"""`gravitykit assign`, `grade` and `progress`. All but the last group runs in a browser too.

The teacher's notebook
    hack, handout, proofreading   its tests and questions; the student's copy; does it add up?
The download
    submissions, bundles, names   which files; which go together; whose they are
    prose                         one file's name and written answers
Examining one file
    examiner, results             the one function; the job it takes and the result it gives
    plan, session, stand_ins      what runs when; the running; what replaces the notebook
    references, marks             what hidden cases are compared with; what each test earned
    own_numbers                   keeping a student to the numbers that their name draws
    vetting, borrowing            outside the sandbox: is the result possible, and is it earned?
The class
    grades                        one grading, from the download to the reports
    ledger, earlier, store        who handed in what, and what was typed; older folders; results
    intake, belonging             whose each file is; which class a download is from
    register, rows                which file counts; what a row comes to
    classmates                    whose answers fit somebody else's numbers
    tables, sheet, typed          the files that are typed in; grades.csv; what was typed there
    class_list                    a plain list of names, for worksheets and for the term
    gradebook, filling            the teacher's own export; entering marks in it
    pages, typesetting            the summary and the feedback; formulas in them
    handing_back                  feedback.zip
    progress, lessons             who is stuck where in the lessons
The command line
    commands, printing, sample    from arguments to output; a made-up class
    asking                        which class is this, and whose file?
    sandbox/                      what a student's code is shut in, and the proof that it holds
    pool, worker, reaper          a process for each job, under limits, and the end of them
"""
