import { readTable } from './table.ts';

/**
 * The status with which the console answers a valid request, by its path below `/console`. A form
 * that is obeyed mostly gives 303. A star marks a member who is limited to some clients, and aims at
 * one of them. `nobody` has no session.
 */
export const CONSOLE_TABLE = readTable(`
                                                  nobody  viewer  viewer*  sender  sender*  admin  admin*
  # A sign-in link is its own right.
  GET /sign-in/{secret}                           200     200     200      200     200      200    200
  POST /sign-in/{secret}                          303     303     303      303     303      303    303
  GET /invitation/{secret}                        200     200     200      200     200      200    200
  POST /invitation/{secret}                       303     303     303      303     303      303    303
  # No device takes part here, so a passkey's answer is wrong.
  POST /passkey-sign-in/options                   200     200     200      200     200      200    200
  POST /passkey-sign-in                           401     401     401      401     401      401    401
  GET /passkeys                                   401     200     200      200     200      200    200
  POST /passkeys/options                          401     200     200      200     200      200    200
  POST /passkeys                                  401     400     400      400     400      400    400
  POST /passkeys/{id}/remove                      401     404     404      404     404      303    404
  POST /passkeys/{id}/remove, one's own           401     303     303      303     303      303    303
  GET /assets/{version}/{name}                    200     200     200      200     200      200    200
  POST /sign-out                                  401     303     303      303     303      303    303
  POST /language                                  401     303     303      303     303      303    303
  GET /                                           401     200     200      200     200      200    200
  any other path                                  401     404     404      404     404      404    404

  # Clients
  GET /clients                                    401     200     200      200     200      200    200
  GET /clients/{code}                             401     200     200      200     200      200    200
  POST /clients                                   401     403     403      303     403      303    403
  GET /import                                     401     403     403      200     403      200    403
  POST /import/preview                            401     403     403      200     403      200    403
  POST /import                                    401     403     403      200     403      200    403
  POST /clients/{code}/responsible                401     403     403      303     403      303    403
  POST /clients/{code}/code                       401     403     403      303     403      303    403
  POST /clients/{code}/name                       401     403     403      303     303      303    303
  POST /clients/{code}/contacts                   401     403     403      303     303      303    303
  GET /clients/{code}/data                        401     403     403      403     403      200    200
  POST /clients/{code}/export                     401     403     403      403     403      200    200
  POST /clients/{code}/erasure                    401     403     403      403     403      200    200

  # Invitations and accounts
  GET /invitations                                401     200     200      200     200      200    200
  POST /invitations                               401     403     403      303     303      303    303
  POST /clients/{code}/invitations                401     403     403      303     303      303    303
  POST /invitations/{id}/renewal                  401     403     403      303     303      303    303
  POST /invitations/{id}/cancel                   401     403     403      303     303      303    303
  POST /invitations/{id}/renewal, of staff        401     403     403      404     404      303    404
  POST /clients/{code}/passes                     401     403     403      303     303      303    303
  POST /passes/{id}/cancel                        401     403     403      303     303      303    303
  GET /made/{id}                                  401     410     410      200     200      200    200
  GET /made/{id}, of another session              401     410     410      410     410      410    410
  GET /clients/{code}/accounts/{account}/unbind   401     403     403      200     200      200    200
  POST /clients/{code}/accounts/{account}/unbind  401     403     403      303     303      303    303

  # Documents
  GET /documents                                  401     200     200      200     200      200    200
  GET /documents/{id}                             401     200     200      200     200      200    200
  GET /documents/{id}/record                      401     200     200      200     200      200    200
  GET /documents/{id}/proof                       401     200     200      200     200      200    200
  GET /sendings/{id}/proof                        401     200     200      200     200      200    200
  POST /clients/{code}/documents                  401     403     403      200     200      200    200
  POST /clients/{code}/documents, as a form       401     403     403      303     303      303    303
  POST /documents/{id}/accounts                   401     403     403      303     303      303    303
  GET /documents/{id}/replace                     401     403     403      200     200      200    200
  POST /documents/{id}/replace                    401     403     403      303     303      303    303
  GET /documents/{id}/recall                      401     403     403      200     200      200    200
  POST /documents/{id}/recall                     401     403     403      303     303      303    303
  POST /clients/{code}/sendings                   401     403     403      303     303      303    303
  POST /sendings/{id}/close                       401     403     403      303     303      303    303
  POST /sendings/{id}/words                       401     403     403      303     303      303    303

  # Batches. A shared one also has files for a client that the limited members do not reach.
  GET /batches                                    401     200     200      200     200      200    200
  GET /batches/{id}                               401     200     200      200     200      200    200
  GET /batches/new                                401     403     403      200     200      200    200
  GET /batches/rules                              401     200     200      200     200      200    200
  POST /batches/rules                             401     403     403      303     303      303    303
  POST /batches/rules, a pattern                  401     403     403      303     403      303    403
  POST /batches/rules/{id}/forget                 401     403     403      303     303      303    303
  GET /batches/clients                            401     403     403      200     200      200    200
  GET /batches/clients/{code}                     401     403     403      200     200      200    200
  POST /batches/sift                              401     403     403      200     200      200    200
  POST /batches/answers                           401     403     403      200     200      200    200
  POST /batches/plan                              401     403     403      200     200      200    200
  POST /batches                                   401     403     403      200     200      200    200
  POST /batches/{id}/files/{number}               401     403     403      200     200      200    200
  POST /batches/{id}/send                         401     403     403      303     303      303    303
  POST /batches/{id}/undo                         401     403     403      303     303      303    303
  GET /batches/{id}/recall                        401     403     403      200     200      200    200
  POST /batches/{id}/recall                       401     403     403      303     303      303    303
  POST /batches/{id}/recall, shared               401     403     403      303     403      303    403

  # The board and the journal
  GET /board                                      401     200     200      200     200      200    200
  GET /board/export                               401     200     200      200     200      200    200
  GET /calls                                      401     200     200      200     200      200    200
  GET /board/documents                            401     200     200      200     200      200    200
  GET /sendings/{id}                              401     200     200      200     200      200    200
  GET /clients/{code}/calls                       401     200     200      200     200      200    200
  POST /clients/{code}/follow-up                  401     403     403      303     303      303    303
  POST /clients/{code}/put-off/undo               401     403     403      303     303      303    303
  POST /sendings/{id}/reminder                    401     403     403      303     303      303    303
  POST /sendings/{id}/paper                       401     403     403      303     303      303    303
  POST /sendings/{id}/paper/undo                  401     403     403      303     303      303    303
  GET /journal                                    401     200     200      200     200      200    200

  # Subscriptions, which are their maker's, and the guide
  GET /subscriptions                              401     200     200      200     200      200    200
  GET /subscriptions/new                          401     200     200      200     200      200    200
  POST /subscriptions                             401     303     303      303     303      303    303
  GET /subscriptions/{id}                         401     200     200      200     200      200    200
  POST /subscriptions/{id}/retry                  401     303     303      303     303      303    303
  GET /subscriptions/{id}/remove                  401     200     200      200     200      200    200
  POST /subscriptions/{id}/remove                 401     303     303      303     303      303    303
  GET /guide                                      401     200     200      200     200      200    200

  # Clients' files, requests for them, and resumable uploads
  GET /incoming                                   401     200     200      200     200      200    200
  POST /incoming/{id}/content                     401     403     403      200     200      200    200
  POST /incoming/archive                          401     403     403      200     200      200    200
  POST /incoming/archive, of all                  401     403     403      200     200      200    200
  POST /incoming/done                             401     403     403      303     303      303    303
  POST /incoming/undone                           401     403     403      303     303      303    303
  GET /incoming/{id}/delete                       401     403     403      200     200      200    200
  POST /incoming/{id}/delete                      401     403     403      303     303      303    303
  GET /incoming/{id}/release                      401     403     403      403     403      200    200
  POST /incoming/{id}/release                     401     403     403      403     403      303    303
  GET /requests                                   401     200     200      200     200      200    200
  GET /requests/{id}                              401     200     200      200     200      200    200
  GET /requests/new                               401     403     403      200     200      200    200
  POST /requests                                  401     403     403      303     303      303    303
  POST /requests, saving a template               401     403     403      303     403      303    403
  POST /requests/{id}/reminder                    401     403     403      303     303      303    303
  GET /requests/{id}/cancel                       401     403     403      200     200      200    200
  POST /requests/{id}/cancel                      401     403     403      303     303      303    303
  GET /request-rounds/{id}/cancel                 401     403     403      200     200      200    200
  POST /request-rounds/{id}/cancel                401     403     403      303     303      303    303
  POST /request-items/{id}/accept                 401     403     403      303     303      303    303
  POST /request-items/{id}/return                 401     403     403      303     303      303    303
  POST /request-templates/{id}/forget             401     403     403      303     403      303    403
  an upload                                       401     403     403      201     201      201    201
  an upload, continued                            401     403     403      204     204      204    204
  an upload, a colleague's                        401     403     403      404     404      404    404

  # Staff and keys
  GET /staff                                      401     403     403      403     403      200    403
  GET /staff/new                                  401     403     403      403     403      200    403
  GET /staff/former                               401     403     403      403     403      200    403
  GET /staff/{id}                                 401     403     403      403     403      200    403
  GET /staff/{id}/remove                          401     403     403      403     403      200    403
  POST /staff                                     401     403     403      403     403      303    403
  POST /staff/{id}/role                           401     403     403      403     403      303    403
  POST /staff/{id}/clients                        401     403     403      403     403      303    403
  POST /staff/{id}/invitations                    401     403     403      403     403      303    403
  POST /staff/{id}/sign-in-links                  401     403     403      403     403      303    403
  POST /staff/{id}/remove                         401     403     403      403     403      303    403
  GET /keys                                       401     403     403      403     403      200    403
  GET /keys/new                                   401     403     403      403     403      200    403
  GET /keys/{id}/revoke                           401     403     403      403     403      200    403
  POST /keys                                      401     403     403      403     403      303    403
  POST /keys/{id}/revoke                          401     403     403      403     403      303    403

  # After a restore
  GET /pause                                      401     200     200      200     200      200    200
  POST /pause                                     401     403     403      403     403      303    403
`);
