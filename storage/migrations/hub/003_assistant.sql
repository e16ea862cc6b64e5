ALTER TABLE organisations ADD COLUMN assistant_browsing BOOLEAN DEFAULT true;
ALTER TABLE apps ADD COLUMN browser_id VARCHAR;
