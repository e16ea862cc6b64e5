"""The guard on data going out: what a key has read, and whether an action would carry it elsewhere."""
