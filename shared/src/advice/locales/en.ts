import { REASON_WORDING } from "../../reasons.ts";

export default {
  /** "ltr" or "rtl". */
  direction: "ltr",

  page: {
    title: "Is this message a scam?",
    intro: "Paste a text or an e-mail. We will tell you what we see, and what to do.",
    language: "Language",
    messageLabel: "Your message",
    check: "Check this message",
    checking: "Checking…",
    pick: "Use a screenshot or e-mail file",
    pickHint: "A screenshot saves you touching the link. The picture never leaves this device.",
    dropHere: "Drop the picture or e-mail file here",
    examples: "Or try an example",
    privacy:
      "Your message is not stored unless you send it as feedback: we keep only counts, and the names of linked sites.",
    fallible: "This checker can be wrong. If in doubt, ask someone you trust.",

    reading: "Reading your picture…",
    stop: "Stop",
    pictureRead: "This is what we read. Correct any mistakes, above all in links, then check it.",
    emailChosen: "E-mail file: {name}",
    removeFile: "Remove",
    shareMissed: "The shared message did not arrive. Please share it again, or paste it below.",

    doNow: "What to do now",
    why: "What we noticed",
    whereToReport: "Where to report it",
    ifStillWorried: "Still worried? Report it",
    country: "Country",
    otherCountry: "Another country",
    marked: "Your message, with the telling parts marked",
    unmarked: "Your message",
    links: "Where the links really lead",
    linkWritten: "The message says",
    linkLeads: "It leads to",
    linksUnopened: "We have not opened these links. A link can pass you on to yet another site.",
    family: "The kind of scam, and what comes next",
    safeCheck: "A safe way to check",
    alreadyActed: "I already clicked or paid",
    lossHelp: "Who can help",
    dated: "Numbers and addresses as of {date}.",

    copy: "Copy for a relative",
    copied: "Copied. Its links are broken on purpose, so that nobody taps them.",
    copyFailed: "We could not copy it for you. Select the text below and copy it.",
    print: "Print",
    defanged: "Links in the message are broken on purpose, so that nobody taps them.",
    another: "Check another message",

    feedback: "Was this wrong?",
    feedbackNotice:
      "If you tell us, we will keep this message, and the people who run this checker will read it. Do not send one that holds private details.",
    feedbackQuestion: "What was it really?",
    feedbackSend: "Send, and keep my message",
    feedbackThanks: "Thank you. Someone will look at it.",
  },

  labels: { scam: "A scam", advert: "An advert", genuine: "A genuine message" },

  errors: {
    empty: "Paste or type the message first.",
    tooLong: "This is longer than our limit of {characters} characters. Keep the part that worries you and try again.",
    rateLimited: "There have been too many checks from your connection. Wait a minute, then try again.",
    offline: "We could not reach the checker. Check your connection and try again. Your message is still here.",
    server: "Something went wrong on our side. Try again in a moment. Until then, do nothing that the message asks.",
    emailTooLarge: "This e-mail is larger than our limit of {megabytes} MB. Paste its text instead.",
    emailUnreadable: "We could not read this e-mail. Open it, copy its text and paste that instead.",
    fileType: "We can read a picture, or an e-mail saved as an .eml file. For anything else, paste the text.",
    oneFile: "Please give us one file at a time.",
    pictureTooLarge: "This picture is larger than our limit of {megabytes} MB. Take a screenshot instead.",
    pictureUnreadable: "We could not open this picture. Try a screenshot, or type the message.",
    pictureEmpty: "We found no words in this picture. Try a sharper one, or type the message.",
    readerFailed: "The picture reader did not start. Check your connection and try again, or type the message.",
    feedbackEmpty: "Choose what it really was first.",
    feedbackTooLarge: "This e-mail is too large to send as feedback. Paste its text, check that, and tell us then.",
    feedbackLimit: "We cannot take more feedback just now. Please try again later.",
    feedbackFailed: "Your feedback was not sent. Please try again in a moment.",
  },

  examples: [
    {
      name: "A parcel fee",
      text: "USPS: Your parcel is on hold because of an unpaid fee of $1.99. Pay within 24 hours or it will be returned: https://usps-redelivery.example/pay",
    },
    {
      name: "“Hi Mum”",
      text: "Hi Mum, my phone broke so this is my new number. I have a bill due today and can't get into my bank. Can you send me the money?",
    },
    {
      name: "A sign-in code",
      text: "Your verification code is 482913. It expires in 10 minutes. Do not share it with anyone.",
    },
  ],

  verdicts: {
    scam: {
      headline: "This looks like a scam",
      summary: "You were right to check.",
      action: "Do not reply, pay, tap its links or call its numbers.",
    },
    suspicious: {
      headline: "This may be a scam",
      summary: "It has warning signs, but we cannot be sure.",
      action: "Do nothing it asks until you have checked, using a number or app you already have.",
    },
    advert: {
      headline: "This looks like an advert",
      summary: "It wants to sell you something. We found no sign of fraud.",
      action: "You can ignore it. If you want the offer, go to the shop’s own website or app.",
    },
    clear: {
      headline: "We found no warning signs",
      summary: "That is no guarantee. Some scams begin with an ordinary hello.",
      action: "If the sender asks for money, a password or a code, stop and check with them another way.",
    },
    unknown: {
      headline: "We cannot judge this message",
      summary: "It could still be a scam.",
      action: "Do nothing it asks until someone you trust has looked at it.",
    },
  },
  keepCode: "Give this code to nobody, not even someone who says they are from your bank.",
  partlyRead: "It is very long, so we read only part of it.",
  safeCheck:
    "Contact the sender in a way you already know: the number on your card or bill, their official app, or a number you have saved. Never use a link or number from the message.",

  unsettled: {
    "wrong-number": {
      caveat: "One message cannot settle this: a real wrong number reads just the same.",
      action: "If you do not know the sender, do not reply.",
    },
    family: {
      caveat: "One message cannot settle this: a real relative could write the same.",
      action: "Call them on their old number before you send anything.",
    },
  },

  families: {
    parcel: {
      name: "Parcel fee scam",
      next: "A page will ask for a small fee, to get your card details. Later someone may call, pretending to be your bank.",
      check:
        "If you are expecting a parcel, track it in the shop’s or courier’s own app, with the number from your order.",
    },
    toll: {
      name: "Toll or fine scam",
      next: "A page will ask for a small payment, to get your card details. More threats of penalties may follow.",
      check: "Look up the toll company or authority yourself, or use the number on an old bill, and ask what you owe.",
    },
    bank: {
      name: "Fake bank alert",
      next: "A false “fraud team” will ask for a code, or tell you to move your money to another account. No bank does that.",
      check: "Call the number on the back of your card, or open your bank’s own app.",
    },
    kyc: {
      name: "KYC, SIM or electricity cut-off scam",
      next: "They will ask you to install an app, read out a code or make a tiny payment, and then empty your account.",
      check: "Ask your bank or supplier at its branch, in its own app, or on the number printed on your bill.",
    },
    account: {
      name: "Account or subscription scam",
      next: "A copy of the sign-in page will ask for your password, then your card or a code.",
      check: "Open the company’s own app, or type its address yourself. A real problem will show there.",
    },
    government: {
      name: "Tax or benefit scam",
      next: "A form will ask for your bank and identity details, which are then used to take money or borrow in your name.",
      check: "Sign in on the government’s own website, or call the number on an official letter you already have.",
    },
    prize: {
      name: "Prize or survey scam",
      next: "They will ask for a fee, postage or your card details before you can have the prize. It never comes.",
      check:
        "Ask yourself whether you entered. Real prizes cost nothing to claim, and real points show in the company’s own app.",
    },
    job: {
      name: "Job or task scam",
      next: "They may pay you a little at first. Then you must put in your own money to “unlock” your earnings.",
      check: "Look for the job on the company’s own website. A real employer never asks you to pay.",
    },
    loan: {
      name: "Loan scam",
      next: "They will ask for a fee before the loan is paid out, or have you install an app that copies your contacts.",
      check: "Look up the lender in your financial regulator’s register, and use only the contact details given there.",
    },
    investment: {
      name: "Investment scam",
      next: "A website will show your money growing. When you try to take it out, they will ask for fees and taxes.",
      check: "Look up the firm in your financial regulator’s register. Nobody honest guarantees a profit.",
    },
    dating: {
      name: "Dating scam",
      next: "After warm messages, perhaps for weeks, there will be an emergency, a fee or an investment that needs your money.",
      check: "Show the messages to someone you trust. Send no money or private pictures to a person you have not met.",
    },
    "wrong-number": {
      name: "Wrong-number opener",
      next: "If you answer, they will apologise, chat and become a friend. Weeks later they will mention an investment.",
      check: "You need not reply. If it could be someone you know, call the number you already have for them.",
    },
    family: {
      name: "“Hi Mum” scam",
      next: "They will say that they cannot talk, then ask you to pay an urgent bill into someone else’s account.",
      check: "Call your relative on their old number, or ask another member of the family. Wait until you have spoken.",
    },
    boss: {
      name: "Boss or gift-card scam",
      next: "They will say they are too busy to talk, and ask for gift-card codes or a quick, quiet transfer.",
      check: "Ask the person face to face, or on the work number you already have.",
    },
    support: {
      name: "Tech support or fake invoice scam",
      next: "If you call, they will offer a repair or a refund, and ask to control your computer or phone.",
      check: "Look at your own bank statement for the charge. Reach the company only through its own app or website.",
    },
    arrest: {
      name: "“Digital arrest” scam",
      next: "False police will keep you on a call, forbid you to tell anyone, and demand money to clear your name.",
      check:
        "Hang up and tell someone you trust, or go to your local police station. Police never arrest anyone by video call.",
    },
    recovery: {
      name: "Money recovery scam",
      next: "They will say your lost money has been found, then ask for one fee after another to release it.",
      check: "Ask your bank or the police, on a number you look up yourself. Neither charges to get money back.",
    },
  },

  alreadyActed: {
    intro: "It is not your fault. These messages are made to fool careful people, and acting quickly helps.",
    steps: [
      {
        when: "I paid, or gave card or bank details",
        text: "Call your bank now, on the number on your card. Ask them to stop the payment and protect your account. For a gift card, call the company that issued it.",
      },
      {
        when: "I gave a password or a code",
        text: "If it was for your bank, call the bank first. Then change the password in the real app or website, and wherever else you use it.",
      },
      {
        when: "I installed something",
        text: "Turn off the internet on that device, and call your bank from another phone. Have someone you trust help you remove the app, then change your passwords.",
      },
      {
        when: "I only tapped the link, or replied",
        text: "If you entered and installed nothing, harm is unlikely. Close the page, block the sender and ignore any more messages.",
      },
    ],
    warning: "If anyone offers to get your money back for a fee, that is a second scam.",
  },

  report: {
    methods: {
      forward: "Forward a text to {contact}.",
      email: "Forward an e-mail to {contact}.",
      web: "Report it at {contact}.",
      call: "Call {contact}.",
      app: "Report it in the {contact} app.",
      contact: "Contact {contact}.",
    },
    notes: { "over-60": "if you are 60 or over", "reaches-bank": "it reaches your bank", scotland: "in Scotland" },
    anyMessage: "Use “Report junk” or “Report spam” in the app where it arrived.",
    anyLoss: "Tell your bank, then your local police.",
  },

  reasons: REASON_WORDING,
};
