"""Here rather than in the package's metadata, which a Procfile host doesn't install."""

VERSION = "0.1.0"
