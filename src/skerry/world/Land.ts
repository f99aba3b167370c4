import type { Recipe } from "../recipe/Recipe";
import { Coordinates } from "./Coordinates";
import { Ground } from "./Ground";

/** A world for reading: all that queries and plans need. */
export interface Land {
	readonly recipe: Recipe;
	readonly coordinates: Coordinates;
	readonly ground: Ground;
	/** True as a style without volumes reads it, which leaves roads' tunnels open to the sky. */
	readonly opensTunnels?: boolean;
}
