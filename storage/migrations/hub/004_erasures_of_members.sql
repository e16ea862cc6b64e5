-- Where it is set, only this member's chats and model are to leave the collection.
ALTER TABLE erasures ADD COLUMN member_id TEXT;
