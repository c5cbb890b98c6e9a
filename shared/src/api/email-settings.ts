/** The settings of the Email Routing handler. */
export const EMAIL_SETTINGS = ["EMAIL_FORWARD_TO", "EMAIL_QUARANTINE_TO"] as const;
