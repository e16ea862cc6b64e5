"""Nothing happens twice: the journal of write actions, and what follows from doubt about one."""
