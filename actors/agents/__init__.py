"""What agents may call, and the rules that every call passes."""
