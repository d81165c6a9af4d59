"""The mathematics that is derived, and how it is proved, checked and printed.

- problems/ has each problem in a file: its setting, what is given, its goals and its worked solution. typed.py
  makes a problem of a typed model, and typed_model/ derives any model.
- problem.py and setting.py have the types in which those are written.
- prover/ proves those solutions with SymPy. sampling_moves.py has the moves with E, Var and Cov.
- checker/ marks a student's own lines in exact fractions. It shares no algebra with the prover, and loads no SymPy.
- latex/ prints both, in each notation and in the student's numbers.
- illustration.py has the values that a table does not give, such as λ. formulas.py has what a report quotes.

**To add a step**, put a `Step` into its problem's solution (the line's is in line_steps.py), where it is taught:

```
Step(
    "shift",
    picture="fit",
    moves=(
        SplitSum("sum(X - Xbar) = sum(X) - sum(Xbar)"),
        SumOfConstant("= sum(X) - mark(n*Xbar)", numbers="sum(X - Xbar) = val(sum(X)) - val(n*Xbar)"),
    ),
),
```

Give it `label_shift`, `title_shift`, `goal_shift`, `reason_shift` and `look_shift` in each language's step.toml. A line
is on show if it has `numbers`, `headline` or a `brace`. The moves before it are its "why?"; if there are none, it needs
a sentence in why.toml. A move with `aside` ends the "why?" of the line above.
The step's link, its place in the stepper and its slide follow. A problem will not open unless
each line is true, and comes from the line above (or from its `source`) by that kind of move alone.

**To add an exercise**, give a move a gap: a name, a part that the move marks, and wrong answers with their slips.

```
gaps=[Gap("shifted", "n*Xbar", {"Xbar": "lost_n", "n^2*Xbar": "n_twice"})],
```

Fill in asks for it, unless it is a `SpareGap`; keep a step to three that are asked.
The links are `exercise=missing-shifted-1` and `exercise=mistake-shifted-1`. No other link changes, as long as each gap
keeps its name, its first three wrong answers and the moves around it.

**To add a problem**, copy problems/origin.py for something to minimise, or problems/residuals.py for something to show.

1. List it in one of the groups in problems/__init__.py. Its name has only small letters and hyphens.
2. Name its steps `PROBLEM_1`, `PROBLEM_2` and so on, and its gaps `PROBLEM.word`. A step's `model` says what is fitted,
   as changes to the line's definitions. It may start from a `Given` or a `ShownBefore`, which are checked too.
3. In each language, give it `name_PROBLEM` and `ask_PROBLEM` in problem.toml, and its steps their sentences. A goal of
   a proof needs one in goal.toml, a new hint in hint.toml, and a new rule in rule.toml.
4. For a picture of its own, follow lsq/views/board/problems/__init__.py.

tests/derivation then checks that its hints and its solution each finish the sheet, and that the result alone does not.
"""
