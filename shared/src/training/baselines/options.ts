/** Settings of the five baseline methods. Each method ignores those that are not its own. */
export interface BaselineOptions {
  /** Keep only this many of the most frequent words. Default: all, or 1,000 with the e-mail features. */
  maxVocabulary?: number;
  /** Weight counts by TF-IDF. `bernoulli` has no counts to weight. */
  tfidf?: boolean;
  /** Added to every Bayes count; above 0. Default: 0.5 for `bernoulli`, 1 for `multinomial`. */
  smoothing?: number;
  /** Inverse strength of the L2 penalty of `logistic`; above 0. Default: 1. */
  c?: number;
  /** Default: 100. */
  trees?: number;
  /** Default: no limit. */
  maxDepth?: number;
  /** The fewest messages in a leaf. Default: 1. */
  minLeaf?: number;
}
