ALTER TABLE organisations ADD COLUMN assistant_browsing BOOLEAN DEFAULT true;
