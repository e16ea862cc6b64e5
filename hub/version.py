"""The version of the hub and of the extensions that come with it, and the Agent extension's fixed ID."""

VERSION = "0.1.0"
AGENT_EXTENSION_ID = "mgdepiiinilmnlegojpknebofcfnphmi"
