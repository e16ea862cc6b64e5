"""The real actors on a virtual clock, with disk, network, browser, agent and person replaced by models."""
