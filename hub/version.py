"""The version of the hub and of the extensions that come with it."""

VERSION = "0.1.0"
