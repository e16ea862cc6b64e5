"""What the edges may ask about agents and their browsers, a module per resource."""
