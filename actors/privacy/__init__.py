"""What is secret and what is sensitive. The extensions read the same rules, in rules/."""
