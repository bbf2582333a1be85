"""What has been released keeps working. Each folder here was written by `keep.py` and is never edited."""
