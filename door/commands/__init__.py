"""The command line, one module a subject. `door.cli` lists the commands. All private.

A command is two functions: `add_NAME(parser)` declares its arguments, and `run_NAME(args, clock)` returns
its exit code. They ask and print. What is done to an install is in `door.admin`.
"""
