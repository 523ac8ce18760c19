"""Marks one file: finds the student's answers in it, runs only what they need, and checks them.

Begin reading at `sitting.py`. `pool.py` and `worker.py` do that in processes of their own.
"""
