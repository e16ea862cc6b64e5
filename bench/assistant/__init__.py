"""The assistant with a real model, behind llama.cpp's server."""
