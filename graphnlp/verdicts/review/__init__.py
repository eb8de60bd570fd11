"""What a person reads and corrects: classified files, workbooks and worklists."""
