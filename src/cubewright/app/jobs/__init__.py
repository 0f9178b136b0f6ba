"""Worker processes, and the jobs that routes give them. A worker never imports FastAPI."""
