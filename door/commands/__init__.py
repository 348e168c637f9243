"""The command line, one module a subject. `door.cli` lists the commands. All private.

A command is two functions: `add_NAME(parser)` declares its arguments, and `run_NAME(args)` returns its
exit code. `args` also carries the program's one `clock` and `shuffler`. A command asks and prints; what it
does to an install is in `door.admin`.
"""
