"""What agents learn about a site: lessons, its API, and procedures."""
