"""Finishing a list (docs/completion.md). `search.complete` is the way in.

Some released parameters and attributes keep older names: `board` is a LayoutChecker, `market` its
Candidates, `drafter` a RandomSquads, `berth` a GroupFill, `posting` a FilledSquad and `soldiers`
its FilledModels.
"""
