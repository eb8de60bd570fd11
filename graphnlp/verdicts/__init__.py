"""From a method's judgement to what users see: labels, statuses, tables and explanations."""
