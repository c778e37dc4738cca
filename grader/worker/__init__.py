"""All that runs inside the sandbox. A student's code can read every file here."""
