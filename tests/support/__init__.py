"""What the tests share: an emulated terminal, the program under test, and players that read the screen."""
