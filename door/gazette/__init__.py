"""The daily paper: what is true of yesterday, which of it to tell, and in what words."""
