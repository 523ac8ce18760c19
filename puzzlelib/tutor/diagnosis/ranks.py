"""How often a change is the one that a beginner's program needs. The lowest are tried first."""

SURE = 0.5  # The syntax shows a slip.
USUAL = 1.0
COMMON = 1.5
LIKELY = 2.0
POSSIBLE = 2.5  # From here on, borrowed code is tried too.
UNLIKELY = 3.0
RARE = 3.5
REMOTE = 4.0
FAR_FETCHED = 4.5
LAST = 5.0

# What is added to a rank
TIE = 0.1
REPEATED = 0.3  # The same change is made in several places.
STEP = 0.5  # from one rank to the next
NEVER_RAN = 1.2
IN_A_HELPER = 0.5
SUSPECTED = -1.0  # most of all lines, by the questions that were put to the run
UNLIKE_THE_SOLUTION = 0.4  # for each of its shapes that a change gives up
WRITTEN_ELSEWHERE = -1.5
WHERE_IT_RAISED = -0.7
