"""The attention network of Shi, Rakesh, Wang and Reddy (CIKM 2019). Needs the `neural` extra."""
