"""The version of the hub and of the extensions that come with it, and the extensions' fixed IDs."""

VERSION = "0.1.0"
AGENT_EXTENSION_ID = "mgdepiiinilmnlegojpknebofcfnphmi"
MEMORY_EXTENSION_ID = "llokehaopadkacmmldbglkdocmmhlank"
