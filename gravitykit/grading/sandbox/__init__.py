"""What keeps a student's code from the teacher's files, from the answers and from the network.

places     what it may read
walls      the system's own sandbox, which holds it to that
proof      a trial of the walls, before any student's code is run
refusals   what it tried, in words for the teacher
"""


class NoSandbox(ValueError):
    """The sandbox does not hold on this computer. The message says why."""
