"""Every front end: the command line and the app. Screens hold no rules; they draw a table and send moves."""
