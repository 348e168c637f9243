"""What the scores say, for screens, bulletins and commands alike."""
