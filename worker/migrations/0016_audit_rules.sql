-- The rule that an entry quotes, so that the quotation can be erased with it.
ALTER TABLE audit ADD COLUMN rule TEXT;
CREATE INDEX audit_by_rule ON audit (rule) WHERE rule IS NOT NULL;
