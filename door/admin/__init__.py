"""What a sysop can do to an install, with nothing asked and nothing printed.

Each function blocks, takes an `Install` first, and raises `Failure` with words for the sysop. One that
changes something logs it, and returns the sentence that says what was done.
"""
