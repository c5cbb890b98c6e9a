-- The rule that an entry quotes, so that the quotation can be erased with it.
ALTER TABLE audit ADD COLUMN rule TEXT;
CREATE INDEX audit_by_rule ON audit (rule) WHERE rule IS NOT NULL;

-- Earlier entries are tied to the rule that has their value, and lose the value if none has.
UPDATE audit SET rule = (SELECT id FROM rules WHERE instr(summary, char(34) || value || char(34)) > 0)
WHERE area = 'rules' AND summary LIKE 'Saved %';
UPDATE audit SET summary = substr(summary, 1, instr(summary, char(34)) - 1) || '(erased)'
  || substr(summary, length(rtrim(summary, replace(summary, char(34), ''))) + 1)
WHERE area = 'rules' AND rule IS NULL AND instr(summary, char(34)) > 0;
